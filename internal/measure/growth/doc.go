// Package growth measures how start-up, scans and the routes other than search
// grow with the library. make bench-growth runs it.
package growth
