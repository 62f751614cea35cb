package tune

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// NoSpace, in place of a space's file, leaves only the ranges that the user gives.
const NoSpace = "none"

// space turns points of the unit cube into settings.
type space struct {
	ranges recipe.Space
	// own holds the recipe's values, and fixed the keys that were left out because the user chose them.
	own   values
	fixed []string
	data  traits
}

func newSpace(opts *Options, own values, data traits) (*space, error) {
	s := &space{own: own, data: data}
	var err error
	var fixed []string
	switch opts.Space {
	case "":
		s.ranges, fixed, err = recipe.DefaultSpace(opts.Train.Recipe)
	case NoSpace:
	default:
		s.ranges, err = recipe.ReadSpace(opts.Space)
	}
	if err != nil {
		return nil, err
	}
	var flagged []string
	for _, setting := range opts.Train.Set {
		key, _, _ := strings.Cut(setting, "=")
		flagged = append(flagged, strings.TrimSpace(key))
	}
	if opts.Train.Encoder != "" {
		flagged = append(flagged, "neural.encoder")
	}
	var asked []string
	for _, text := range opts.Ranges {
		r, err := recipe.ParseRange(text)
		if err != nil {
			return nil, err
		}
		if slices.Contains(flagged, r.Key) {
			return nil, fmt.Errorf("%w: %s has both a fixed value and a range; leave one out", niyet.ErrSetting, r.Key)
		}
		s.ranges, asked = s.ranges.With(r), append(asked, r.Key)
	}
	for _, r := range s.ranges {
		if slices.Contains(flagged, r.Key) || slices.Contains(fixed, r.Key) && !slices.Contains(asked, r.Key) {
			s.fixed = append(s.fixed, r.Key)
		}
	}
	s.ranges = s.ranges.Without(s.fixed...)
	// One setting's absence can idle another, as that of augment does the noise.
	for key := s.firstIdle(); key != ""; key = s.firstIdle() {
		if s.ranges = s.ranges.Without(key); opts.Space != "" || slices.Contains(asked, key) {
			opts.warnf("%s changes nothing with this recipe and data, so it is not searched", key)
		}
	}
	if len(s.ranges) == 0 {
		return nil, fmt.Errorf("%w: nothing is left to search, as every setting is fixed or changes nothing for this data; add a --range", niyet.ErrSetting)
	}
	return s, s.check(opts.Train)
}

// firstIdle returns a setting that matters at no point of the space, if there is one.
func (s *space) firstIdle() string {
	settled := maps.Clone(s.own)
	for _, r := range s.ranges {
		delete(settled, r.Key)
	}
	for _, r := range s.ranges {
		if s.data.idle(r.Key, settled) {
			return r.Key
		}
	}
	return ""
}

// check refuses a value that no recipe takes. One that only clashes with another range's is left to its trial.
func (s *space) check(train niyet.TrainOptions) error {
	for _, r := range s.ranges {
		for _, value := range r.Extremes() {
			set := append(slices.Clip(train.Set), r.Key+"="+value)
			if _, err := recipe.Choose(train.Recipe, set, train.Encoder, train.Device); err != nil && strings.HasPrefix(err.Error(), r.Key+" must") {
				return fmt.Errorf("the range of %s reaches %s, but %w", r.Key, value, err)
			}
		}
	}
	return nil
}

// start is the point of the recipe's own values.
func (s *space) start() []float64 {
	point := make([]float64, len(s.ranges))
	for i, r := range s.ranges {
		point[i] = r.Place(s.own[r.Key])
	}
	return point
}

// changes returns, each as key=value, the settings by which a point's model differs from the recipe's.
func (s *space) changes(point []float64) []string {
	chosen := maps.Clone(s.own)
	for i, r := range s.ranges {
		chosen[r.Key] = r.At(point[i])
	}
	set := []string{}
	for _, r := range s.ranges {
		if chosen[r.Key] != s.own[r.Key] && !s.data.idle(r.Key, chosen) {
			set = append(set, r.Key+"="+chosen[r.Key])
		}
	}
	return set
}
