# A tower of ledges, and a row of platforms whose tops start at 2 m. Each has a cycle of 8 s.
# Slide2 and Slide6 go east at 2 and 6 m/s, and Lift2 and Lift6 up. Spinner turns, Blinker jumps, Swing follows
# splines, and Ferry passes under Wall. Door waits for its clips, Open and Shut. It and Crate are in the region yard.
level: {file: level.gltf}
pawn: {start: [0, 0, 0]}
