# A level with no tags: along X, a coin with two children, a plain coin, and a checkpoint that is a solid pole.
level: {file: level.gltf}
pawn: {start: [0, 0, 0]}
