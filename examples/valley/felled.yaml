# The valley after an edit, to try a comparison on:
#   staffa diff examples/valley/valley.yaml examples/valley/felled.yaml --area 0,0,600,380 --preview changes.png
extends: valley.yaml
bans:
  - {name: road, path: [[0, 90], [150, 130], [290, 215], [430, 250], [600, 330]], width: 9}
  - {name: camp, center: [150, 295], radius: 36}
