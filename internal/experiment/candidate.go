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
	// WithoutFacts names the candidate that differs from this one only in having no facts.
	WithoutFacts string `json:"without_facts,omitempty"`
}

// Candidates reads and checks descriptions such as "fast", "fast,rcnn" and "rcnn,name=mean,neural.parts.pooling=mean".
// Each candidate gets the common settings before its own. The encoder, the device and the common neural settings
// go only to those with a network, unless there is none, in which case they are refused. Relational settings likewise.
func Candidates(descriptions []string, common niyet.TrainOptions) ([]Candidate, error) {
	var all []Candidate
	for _, description := range descriptions {
		all = append(all, parseCandidates(description)...)
	}
	general := slices.DeleteFunc(slices.Clone(common.Set), func(s string) bool { return isOf("neural", s) || isOf("relational", s) })
	if common.Encoder != "" {
		common.Set = append(slices.Clip(common.Set), "neural.encoder="+common.Encoder)
	}
	networks, relationals := make([]bool, len(all)), make([]bool, len(all))
	for i, c := range all {
		// A recipe that cannot be read without those settings is checked with them below.
		r, err := recipe.Load(c.Recipe, slices.Concat(general, c.Set))
		networks[i], relationals[i] = err != nil || r.HasNetwork(), err != nil || isRelational(r)
	}
	for i := range all {
		c := &all[i]
		takes := func(having []bool) bool { return having[i] || !slices.Contains(having, true) }
		c.Set = append(slices.DeleteFunc(slices.Clone(common.Set), func(s string) bool {
			return isOf("neural", s) && !takes(networks) || isOf("relational", s) && !takes(relationals)
		}), c.Set...)
		if takes(networks) {
			c.Device = common.Device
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

// isOf reports whether a setting's key starts with that of a part.
func isOf(part, setting string) bool { return strings.HasPrefix(strings.TrimSpace(setting), part+".") }

func isRelational(r *recipe.Recipe) bool { return r.Learner == "relational" }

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

// Files lists what the candidate may read beside the data.
func (c Candidate) Files() []string {
	r, err := recipe.Load(c.Recipe, c.Set)
	if err != nil {
		return []string{c.Recipe}
	}
	return []string{c.Recipe, r.Facts.Store, r.Facts.Mentions}
}
