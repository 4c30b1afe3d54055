// Package geom holds vectors, boxes, meshes, a ray-cast scene and portable maths.
//
// Space is metres, right-handed, Z up. Every function returns the same bits on
// every platform: products are rounded before they are summed, written
// float64(a*b)+c, so that no compiler fuses them.
package geom
