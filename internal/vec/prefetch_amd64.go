package vec

// Prefetch starts to bring rows into the cache, and does not wait for them.
//
//go:noescape
func Prefetch(rows []Row)
