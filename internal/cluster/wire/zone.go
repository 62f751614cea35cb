package wire

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
)

// Zone writes a zone's offsets up to the year 10000 as the file that time.LoadLocationFromTZData reads (RFC 8536).
// A name would not do: the local zone has none, and two machines may have different rules under one.
func Zone(zone *time.Location) []byte {
	var offsets []int
	var starts, indices []byte
	last := math.MinInt
	for t := (time.Time{}).In(zone); t.Year() < 10000; {
		if _, offset := t.Zone(); offset != last {
			if last = offset; !slices.Contains(offsets, offset) {
				offsets = append(offsets, offset)
			}
			starts, indices = binary.BigEndian.AppendUint64(starts, uint64(t.Unix())), append(indices, byte(slices.Index(offsets, offset)))
		}
		_, end := t.ZoneBounds()
		if end.IsZero() {
			break
		}
		// Where a rule repeats, ZoneBounds ends a leap year a day early.
		if !end.After(t) {
			end = t.Add(24 * time.Hour)
		}
		t = end
	}
	header := func(file []byte, starts, offsets, letters int) []byte {
		file = append(append(file, "TZif2"...), make([]byte, 15+3*4)...)
		for _, n := range []int{starts, offsets, letters} {
			file = binary.BigEndian.AppendUint32(file, uint32(n))
		}
		return file
	}
	file := slices.Concat(header(header(nil, 0, 0, 0), len(indices), len(offsets), 1), starts, indices)
	for _, offset := range offsets {
		file = append(binary.BigEndian.AppendUint32(file, uint32(offset)), 0, 0)
	}
	return append(file, 0)
}
