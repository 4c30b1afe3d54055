package systems

// Step advances one tick. Each line is a system, in a file of its own.
func (s *Sim) Step() {
	s.tick++
	s.movePawns()
	update := s.updateDue()
	if update {
		s.decideWants()
		s.applyBudgets()
		s.wantDependencies()
	}
	s.finishLoads()
	s.present()
	if update {
		// After present, so that what was just hidden can be unloaded at once.
		s.request()
	}
	s.releaseHolds()
	s.checkFooting()
	s.layers.Step(s.eyes())
}
