package values

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows and bare containers have no zone files
)

// Reference is what times are counted from.
type Reference struct {
	// Now also gives the zone.
	Now time.Time
	// Past takes "Friday" for the last one, and not for the next.
	Past bool
}

// AnyTime is for those who ask only where values are, and must get the same answer every day.
func AnyTime() Reference { return Reference{Now: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)} }

// ParseReference reads a time and a zone as users write them. One that is empty gives the zero value.
func ParseReference(now, zoneName string) (t time.Time, zone *time.Location, err error) {
	in := time.Local
	if zoneName != "" {
		if zone, err = zoneNamed(zoneName); err != nil {
			return t, nil, err
		}
		in = zone
	}
	if now == "" {
		return t, zone, nil
	}
	// Fewer digits are more likely a date such as 20240301.
	if epoch, err := strconv.ParseFloat(now, 64); err == nil && 1e8 <= epoch && epoch < 1e14 {
		if epoch >= 1e11 {
			epoch /= 1000 // Duckling's milliseconds
		}
		return time.Unix(int64(epoch), 0), zone, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(now, " ", "T", 1), in); err == nil && t.Year() > 1 {
			return t, zone, nil
		}
	}
	return t, nil, fmt.Errorf("cannot read the reference time %.40q; write it as 2024-03-01, as 2024-03-01T09:30:00+03:00, or in seconds since 1970", now)
}

// zones spares a server the reading of a zone's file for every call.
var zones sync.Map

func zoneNamed(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	if t, err := time.Parse("-07:00", name); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset), nil
	}
	zone, err := time.LoadLocation(name)
	// Only plain names are kept, of which there are few.
	if err != nil || strings.Contains(name, ".") || strings.Contains(name, "//") {
		return nil, fmt.Errorf("there is no time zone %.40q; use a name such as Europe/Istanbul, or an offset such as +03:00", name)
	}
	zones.Store(name, zone)
	return zone, nil
}
