package walk

// SparseAbove is [Sparse] for a level that counts as crowded with fewer regions.
var SparseAbove = sparseAbove
