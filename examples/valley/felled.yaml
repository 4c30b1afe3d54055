# The valley after an edit, to try a comparison on:
#   staffa diff examples/valley/valley.yaml examples/valley/felled.yaml --area 0,0,600,380 --preview changes.png
extends: valley.yaml
bans:
  - {name: road, path: &road [[0, 90], [150, 130], [290, 215], [430, 250], [600, 330]], width: 7}
  - {name: verge, path: *road, width: 7, margin: 3, layers: [forest]}
  - {name: camp, center: [150, 295], radius: 36}
  - {name: ruin, polygon: [[312, 8], [402, 8], [402, 72], [312, 72]], layers: [forest, village]}
