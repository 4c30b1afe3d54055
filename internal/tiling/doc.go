// Package tiling is the tile filter pipeline. It turns the rules of a hexa.Field
// into placed tiles, a chunk at a time and in columns, and [Pipeline.Explain]
// tells the story of one tile. It serves the kernel and the offline scatter alike.
package tiling
