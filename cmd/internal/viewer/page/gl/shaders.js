// Positions are relative to the eye, and colours are linear until `display`.

const HEADER = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
`;

const AIR = `
uniform vec3 sun;
uniform float reach;
out vec4 pixel;

const vec3 HORIZON = vec3(0.56, 0.72, 0.92);
const vec3 ZENITH = vec3(0.09, 0.27, 0.70);
const vec3 NADIR = vec3(0.10, 0.21, 0.44);

vec3 haze(vec3 ray) {
  float toSun = 0.5 + 0.5 * dot(ray.xy, normalize(sun.xy));
  return mix(HORIZON, vec3(1.2, 0.98, 0.76), toSun * toSun * toSun);
}

vec3 display(vec3 color) {
  // Straight up to the knee, so that a level keeps its own colours; then a soft shoulder.
  vec3 over = max(color - 0.75, 0.0);
  return pow(min(color, 0.75) + over / (1.0 + over / 0.35), vec3(1.0 / 2.2));
}`;

const GRAIN = `
float lattice(vec2 p) { return fract(sin(dot(mod(p, 256.0), vec2(12.99, 78.23))) * 437.585); }

float grain(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0.0, 1.0, p - i);
  return mix(mix(lattice(i), lattice(i + vec2(1, 0)), f.x), mix(lattice(i + vec2(0, 1)), lattice(i + 1.0), f.x), f.y) - 0.5;
}`;

const LIGHT = `
uniform sampler2DShadow shadowMap;
uniform mat4 toShadow;
uniform float shadowTexel; // In metres.
uniform sampler2D plan;
uniform vec3 planArea; // Its corner and its side.

float sunlit(vec3 position, vec3 normal) {
  vec3 p = (toShadow * vec4(position + (1.6 * normal + 0.8 * sun) * shadowTexel, 1.0)).xyz;
  float outside = smoothstep(0.85, 1.0, max(abs(p.x), max(abs(p.y), p.z)));
  p = 0.5 * p + 0.5;
  vec2 d = vec2(0.9, 0.4) / float(textureSize(shadowMap, 0).x);
  float lit = texture(shadowMap, p + vec3(d.x, d.y, 0)) + texture(shadowMap, p + vec3(-d.y, d.x, 0))
    + texture(shadowMap, p + vec3(-d.x, -d.y, 0)) + texture(shadowMap, p + vec3(d.y, -d.x, 0));
  return mix(0.25 * lit, 1.0, outside);
}

vec3 light(vec3 position, vec3 normal) {
  vec3 hemisphere = mix(vec3(0.30, 0.27, 0.22), vec3(0.36, 0.44, 0.58), 0.5 + 0.5 * normal.z);
  // A little light from the eye keeps shapes apart in the shade.
  float fill = 0.12 * max(dot(normal, -normalize(position)), 0.0);
  return hemisphere + fill + vec3(1.55, 1.30, 0.95) * max(dot(normal, sun), 0.0) * sunlit(position, normal);
}

vec3 withPlan(vec3 color, vec3 position) {
  vec2 uv = (position.xy - planArea.xy) / planArea.z;
  vec4 paint = texture(plan, uv);
  vec2 inside = step(abs(uv - 0.5), vec2(0.5));
  return mix(color, pow(paint.rgb / max(paint.a, 0.004), vec3(2.2)), paint.a * inside.x * inside.y);
}

vec3 fogged(vec3 color, vec3 position) {
  float far = length(position) / reach;
  float fog = max(1.0 - exp(-3.4 * pow(far, 2.4)), smoothstep(0.6, 0.95, far));
  return mix(color, haze(normalize(position)) * mix(vec3(0.6, 0.75, 0.9), vec3(1.0), fog), fog);
}`;

const PLACED = `${HEADER}
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 vertexUV;
layout(location = 4) in vec3 axisX;
layout(location = 5) in vec3 axisY;
layout(location = 6) in vec3 axisZ;
layout(location = 7) in vec3 offset;
layout(location = 8) in vec3 instanceTint;
uniform mat4 projection;
uniform vec3 origin;
uniform mat3x2 uvTransform;
uniform float variety;
out vec3 position;
out vec3 normal;
out vec4 color;
out vec2 uv;

void main() {
  position = mat3(axisX, axisY, axisZ) * vertex + offset + origin;
  mat3 cofactors = mat3(cross(axisY, axisZ), cross(axisZ, axisX), cross(axisX, axisY));
  normal = cofactors * vertexNormal / dot(axisX, cofactors[0]);
  vec2 chance = fract(sin(vec2(dot(offset.xy, vec2(12.99, 78.23)), dot(offset.xy, vec2(39.35, 11.14)))) * 437.585) - 0.5;
  color = vertexColor * vec4(instanceTint * (1.0 + variety * (chance.x + vec3(0.6, 0.1, -0.3) * chance.y)), 1.0);
  uv = uvTransform * vec3(vertexUV, 1.0);
  gl_Position = projection * vec4(position, 1.0);
}`;

const SURFACE = `
in vec3 position;
in vec3 normal;
in vec4 color;
in vec2 uv;
uniform vec4 baseColor;
uniform sampler2D baseTexture;
uniform float cutoff;`;

export const MESH = {
  vertex: PLACED,
  fragment: `${HEADER}${AIR}${LIGHT}${SURFACE}
uniform vec3 emissive;
uniform vec4 tint; // A colour, and how much of it.
uniform float opacity;
uniform bool blended;
uniform bool planned;

void main() {
  vec4 base = baseColor * color * texture(baseTexture, uv);
  vec3 face = normalize(cross(dFdx(position), dFdy(position)));
  vec3 n = dot(normal, normal) > 0.0 ? normalize(normal) * (gl_FrontFacing ? 1.0 : -1.0) : face;
  vec3 albedo = mix(base.rgb, tint.rgb, tint.a);
  if (planned) albedo = mix(albedo, withPlan(albedo, position), step(0.3, n.z));
  // Even black paint reflects a little, which keeps dark levels readable.
  vec3 lit = (albedo + 0.03 * (1.0 - albedo)) * light(position, n) + emissive;
  // Mipmaps average a cut-out's alpha away, which would strip far leaves.
  float mip = max(0.0, log2(length(fwidth(uv) * vec2(textureSize(baseTexture, 0)))));
  if (base.a * (1.0 + 0.3 * mip) < cutoff) discard;
  pixel = vec4(display(fogged(lit, position)), opacity * (blended ? base.a : 1.0));
}`,
};

export const SHADOW = {
  vertex: PLACED,
  fragment: `${HEADER}${SURFACE}
void main() {
  if (cutoff > 0.0 && baseColor.a * color.a * texture(baseTexture, uv).a < cutoff) discard;
}`,
};

// A terrain vertex's u is its biome, and its v is its height as a share of the terrain's relief.
export const TERRAIN = {
  vertex: PLACED,
  fragment: `${HEADER}${AIR}${LIGHT}${SURFACE}${GRAIN}
uniform vec2 grainOrigin;

void main() {
  vec3 n = normalize(normal);
  vec2 at = position.xy + grainOrigin;
  float near = 1.0 - smoothstep(0.3, 2.0, length(fwidth(at)));
  float mottle = 0.6 * grain(at / 16.0) + 0.4 * near * grain(at / 2.0);
  vec3 ground = mix(vec3(0.085, 0.19, 0.05), vec3(0.20, 0.31, 0.06), smoothstep(0.1, 0.8, uv.x + 0.1 * mottle));
  ground = mix(ground, vec3(0.38, 0.36, 0.11), 0.8 * smoothstep(0.55, 1.0, 0.5 * (uv.x + uv.y) + 0.12 * mottle));
  ground = mix(ground, vec3(0.27, 0.25, 0.23), smoothstep(0.13, 0.27, 1.0 - n.z + 0.07 * mottle));
  ground *= 0.85 + 0.3 * uv.y + 0.2 * mottle;
  pixel = vec4(display(fogged(withPlan(ground, position) * light(position, n), position)), 1.0);
}`,
};

export const SKY = {
  vertex: `${HEADER}
uniform mat3 rays;
out vec3 direction;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  direction = rays * vec3(corner, 1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
}`,
  fragment: `${HEADER}${AIR}${GRAIN}
in vec3 direction;
uniform float abyss; // 1 where no ground hides what is below the horizon.
void main() {
  vec3 ray = normalize(direction);
  vec3 color = mix(haze(ray), ZENITH, 1.0 - exp(-6.0 * max(ray.z, 0.0)));
  color = mix(color, NADIR, abyss * smoothstep(0.0, 0.7, -ray.z));
  vec2 layer = 2.2 * ray.xy / (abs(ray.z) + 0.12) + 40.0;
  float cloud = grain(layer) + 0.5 * grain(2.1 * layer) + 0.25 * grain(4.3 * layer) + 0.12 * grain(9.1 * layer);
  color = mix(color, vec3(1.05, 1.02, 1.0), (ray.z > 0.0 ? 0.7 : 0.3 * abyss) * smoothstep(0.0, 0.6, cloud) * smoothstep(0.01, 0.14, abs(ray.z)));
  float toSun = max(dot(ray, sun), 0.0);
  color += vec3(1.0, 0.8, 0.5) * (0.25 * pow(toSun, 24.0) + 4.0 * smoothstep(0.9995, 0.9998, toSun));
  pixel = vec4(display(color), 1.0);
}`,
};

// WebGL's own lines are one pixel wide, so each segment is a strip.
export const LINES = {
  vertex: `${HEADER}
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec4 lineColor;
layout(location = 3) in float width;
uniform mat4 projection;
uniform vec2 screen;
out vec4 color;

vec4 clipped(vec4 p, vec4 other) {
  float depth = p.z + p.w;
  return depth < 0.0 ? mix(p, other, depth / (depth - other.z - other.w)) : p;
}

void main() {
  vec4 a = projection * vec4(start, 1.0), b = projection * vec4(end, 1.0);
  vec4 p = clipped(a, b), q = clipped(b, a);
  vec2 along = normalize((q.xy / q.w - p.xy / p.w) * screen + 1e-6);
  gl_Position = gl_VertexID < 2 ? p : q;
  gl_Position.xy += vec2(-along.y, along.x) * (float(gl_VertexID & 1) * 2.0 - 1.0) * width / screen * gl_Position.w;
  if (a.z + a.w < 0.0 && b.z + b.w < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  color = lineColor;
}`,
  fragment: `${HEADER}
in vec4 color;
uniform float opacity;
out vec4 pixel;
void main() { pixel = vec4(color.rgb, color.a * opacity); }`,
};
