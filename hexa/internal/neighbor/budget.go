package neighbor

// Budget limits how many parts one call may work out. Outside [Budget.Try] there is no limit.
type Budget struct {
	limited bool
	left    int
}

// spent unwinds the filters, which are nested as deeply as layers name each other.
type spent struct{}

// Try runs some work, and gives it up if it needs more than some parts. It reports whether the work was done.
func (b *Budget) Try(parts int, work func()) (done bool) {
	*b = Budget{limited: true, left: parts}
	defer func() {
		b.limited = false
		cause := recover()
		if cause != nil && cause != (spent{}) {
			panic(cause)
		}
	}()
	work()
	return true
}

// Check comes before the work on a part that no cache has. It does not return if the budget is spent.
func (b *Budget) Check() {
	if b.limited && b.left <= 0 {
		panic(spent{})
	}
}

// Spend comes after that work, so that every try gets at least one part done.
func (b *Budget) Spend() { b.left-- }
