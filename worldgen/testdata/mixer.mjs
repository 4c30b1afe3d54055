// Plays a level's clips with three's AnimationMixer. Its arguments are node_modules and the level, and its input a
// list of questions. For each it prints the node's matrix to the world: at rest, and at that time in that clip.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [modules, file] = process.argv.slice(2);
const from = (path) => import(pathToFileURL(`${modules}/three/${path}`));
const { AnimationMixer, LoopOnce } = await from("build/three.module.js");
const { GLTFLoader } = await from("examples/jsm/loaders/GLTFLoader.js");
const { MeshoptDecoder } = await from("examples/jsm/libs/meshopt_decoder.module.js");

/** Leaves only the nodes and their clips, and reads buffers without a browser. */
function bare(parser) {
  const { json } = parser;
  for (const node of json.nodes) for (const key of ["mesh", "skin", "camera", "extensions"]) delete node[key];
  for (const clip of json.animations) clip.channels = clip.channels.filter(({ target }) => target.node >= 0 && target.path !== "weights");
  const loadBuffer = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = json.buffers[index];
    if (!uri) return loadBuffer(index);
    return uri.startsWith("data:") ? (await fetch(uri)).arrayBuffer() : new Uint8Array(readFileSync(new URL(uri, pathToFileURL(file)))).buffer;
  };
  return { name: "bare" };
}

const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader({ preload() {} }).register(bare);
const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
const mixer = new AnimationMixer(scene);
const names = parser.json.animations.map(({ name }, i) => name || `${i}`);
const answers = [];
for (const { node, clip, seconds, loops } of JSON.parse(readFileSync(0, "utf8"))) {
  const object = await parser.getDependency("node", node);
  const matrix = () => (object.updateWorldMatrix(true, false), object.matrixWorld.toArray());
  const rest = matrix();
  const action = mixer.clipAction(animations[names.includes(clip) ? names.indexOf(clip) : Number(clip.split("#").at(-1))]);
  Object.assign(action.reset(), loops ? {} : { loop: LoopOnce, clampWhenFinished: true }).play();
  mixer.update(seconds);
  answers.push([rest, matrix()]);
  mixer.stopAllAction();
}
console.log(JSON.stringify(answers));
