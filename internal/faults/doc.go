// Package faults holds the tests that break things while a library changes, and
// the soak. They take minutes, so only make test-faults and make soak run them.
package faults
