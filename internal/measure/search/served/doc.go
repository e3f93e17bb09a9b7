// Package served holds the benchmark of a running deployment, over libraries of several sizes.
package served
