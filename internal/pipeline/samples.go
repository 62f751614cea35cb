package pipeline

import "strings"

// Samples returns texts for about n classes, spread over them: a kept example, or
// else the words of the class's name, if the model takes them for that class.
func (m *Model) Samples(n int) (samples []string) {
	kept := map[string]string{}
	for i := 0; m.kept != nil && i < len(m.kept.examples); i++ {
		if example := m.kept.examples[i]; kept[example.Intent] == "" {
			kept[example.Intent] = example.Text
		}
	}
	for i := 0; i < len(m.Classes); i += 1 + len(m.Classes)/(2*n) {
		class := m.Classes[i]
		sample := kept[strings.TrimSuffix(class.Intent+"/"+class.ResponseKey, "/")]
		if sample == "" {
			sample = strings.ToLower(strings.Join(strings.Fields(class.words()), " "))
		}
		if p, err := m.Parse(sample, Request{}); err == nil && p.Intent.Name == class.Intent && !p.Fallback() {
			samples = append(samples, sample)
		}
	}
	return samples
}
