// Package evenly picks values at even steps, since data is often sorted by intent.
package evenly

// Pick returns at most n of the values, in their order.
func Pick[T any](values []T, n int) []T {
	picked := make([]T, min(n, len(values)))
	for i := range picked {
		picked[i] = values[i*len(values)/len(picked)]
	}
	return picked
}
