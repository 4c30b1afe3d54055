version: 1
level: {file: tower.glb}
partition: {cell_height: 10}
