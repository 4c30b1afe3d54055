version: 1
level: {file: keep.gltf}
partition: {cell_height: 10}
