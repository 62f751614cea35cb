// Package fuzz holds only tests: the fuzz targets of the parsers, together so that they share one build.
// "go test" runs each on its seeds and on a few seeded mutations of them, and "make fuzz" searches further.
package fuzz
