// Package pipeline holds the benchmarks of indexing as a whole, on the real
// program. make bench-photo and make bench-backfill run them.
package pipeline
