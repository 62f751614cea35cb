package experiment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// Candidate is a recipe with its own settings, under the name that results show.
type Candidate struct {
	Name   string   `json:"name"`
	Recipe string   `json:"recipe"`
	Set    []string `json:"set,omitempty"`
	Device string   `json:"device,omitempty"`
}

// Candidates reads and checks descriptions such as "fast", "fast,rcnn" and "rcnn,name=mean,neural.parts.pooling=mean".
// Each candidate gets the common settings before its own. The encoder, the device and the common neural settings
// go only to those with a network, unless there is none, in which case they are refused.
func Candidates(descriptions []string, common niyet.TrainOptions) ([]Candidate, error) {
	var all []Candidate
	for _, description := range descriptions {
		all = append(all, parseCandidates(description)...)
	}
	general := slices.DeleteFunc(slices.Clone(common.Set), func(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "neural.") })
	if common.Encoder != "" {
		common.Set = append(slices.Clip(common.Set), "neural.encoder="+common.Encoder)
	}
	networks := make([]bool, len(all))
	for i, c := range all {
		// A recipe that cannot be read without its neural settings is checked with them below.
		r, err := recipe.Load(c.Recipe, slices.Concat(general, c.Set))
		networks[i] = err != nil || r.HasNetwork()
	}
	for i := range all {
		c := &all[i]
		if networks[i] || !slices.Contains(networks, true) {
			c.Set, c.Device = slices.Concat(common.Set, c.Set), common.Device
		} else {
			c.Set = slices.Concat(general, c.Set)
		}
		if _, err := recipe.Choose(c.Recipe, c.Set, "", c.Device); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		if c.Name == "" || slices.ContainsFunc(all[:i], func(other Candidate) bool { return other.Name == c.Name }) {
			return nil, fmt.Errorf("%w: the name %q does not tell one recipe from another; give each its own, as in fast,name=first", niyet.ErrSetting, c.Name)
		}
	}
	return all, nil
}

func parseCandidates(description string) []Candidate {
	var all []Candidate
	for piece := range strings.SplitSeq(description, ",") {
		piece = strings.TrimSpace(piece)
		last := len(all) - 1
		switch isSetting := strings.Contains(piece, "="); {
		case last >= 0 && isSetting:
			all[last].Set = append(all[last].Set, piece)
		case last >= 0 && continuesValue(all[last].Set, piece):
			all[last].Set[len(all[last].Set)-1] += "," + piece
		default:
			all = append(all, Candidate{Recipe: piece})
		}
	}
	for i := range all {
		c := &all[i]
		c.Name = strings.Join(append([]string{c.Recipe}, c.Set...), ",")
		c.Set = slices.DeleteFunc(c.Set, func(setting string) bool {
			name, named := strings.CutPrefix(setting, "name=")
			if named {
				c.Name = name
			}
			return named
		})
	}
	return all
}

// continuesValue tells the rest of a value with a comma in it from the next recipe. A name has no comma.
func continuesValue(set []string, piece string) bool {
	isRecipe := slices.Contains(recipe.Names(), piece) || strings.HasSuffix(piece, ".yaml") || strings.HasSuffix(piece, ".yml")
	return len(set) > 0 && !isRecipe && !strings.HasPrefix(set[len(set)-1], "name=")
}

// HasNetwork is false for a recipe that cannot be read, whose training then says why.
func (c Candidate) HasNetwork() bool {
	r, err := recipe.Load(c.Recipe, c.Set)
	return err == nil && r.HasNetwork()
}
