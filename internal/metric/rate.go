package metric

// Rate is a share of right answers. The zero value is empty and ready.
type Rate struct {
	// Value is Right over Total.
	Value float64 `json:"value"`
	Right int     `json:"right"`
	Total int     `json:"total"`
}

// Add counts one answer.
func (r *Rate) Add(right bool) {
	r.Total++
	if right {
		r.Right++
	}
	r.Value = ratio(r.Right, r.Total)
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
