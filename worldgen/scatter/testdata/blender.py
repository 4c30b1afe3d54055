"""Imports a GLB, and prints each mesh object's matrix by columns, in Blender's axes, which are ours."""
import json
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses a name that NumPy 1.24 lacks.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
found = [
    {"matrix": [value for column in o.matrix_world.col for value in column], "tint": list(o.get("tint", [1, 1, 1]))}
    for o in bpy.context.scene.objects
    if o.type == "MESH"
]
print("FOUND", json.dumps(found))
