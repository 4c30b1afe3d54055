// Prints, for each of the job's points, whether Recast's navigation mesh for the same body is there.
import { indices, job, load, positions, upY } from "./job.js";

const { init, NavMeshQuery } = await load("@recast-navigation/core");
const { generateTiledNavMesh } = await load("@recast-navigation/generators");
await init();

const { body, points, window } = job;
const cs = body.radius / 5, ch = 0.05;
const { success, navMesh, error } = generateTiledNavMesh(positions, indices, {
  cs, ch, tileSize: 128, walkableSlopeAngle: body.max_slope, walkableRadius: 5,
  walkableHeight: Math.round(body.height / ch), walkableClimb: Math.round(body.step_height / ch),
  minRegionArea: 0, maxSimplificationError: 1, detailSampleDist: 12, detailSampleMaxError: 2,
  bounds: [[window.min[0], window.min[2], -window.max[1]], [window.max[0], window.max[2], -window.min[1]]],
});
if (!success) throw new Error(error);

// Its mesh keeps a radius clear of every wall and ledge, and the graph's squares go right up to them.
const query = new NavMeshQuery(navMesh), margin = Math.SQRT2 * (body.radius + cs);
console.log(JSON.stringify(points.map((point) => {
  const at = upY(point);
  const { nearestRef, nearestPoint: near } = query.findNearestPoly(at, { halfExtents: { x: margin, y: body.height / 2, z: margin } });
  return nearestRef !== 0 && Math.hypot(near.x - at.x, near.z - at.z) <= margin && Math.abs(near.y - at.y) <= body.height / 2;
})));
