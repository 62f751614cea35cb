package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

const (
	dumpSet         = "million"
	dumpPeople      = 1_000_000
	dumpOccupations = 5000
)

var wikidataDump = survey{
	name: "dump", title: "`niyet facts --dump` on a generated dump: a million people among two million other items", sets: []string{dumpSet},
	columns: []column{
		sizeOf("Dump"), countOf("Entities kept"), countOf("Facts"), timeOf("Time"), timeOf("CPU time"), sizeOf("Peak memory"), sizeOf("Store"),
		timeOf("CPU time, keeping 1%"), sizeOf("Peak memory, keeping 1%"),
	},
	take: (*bench).watchDump,
}

func (b *bench) watchDump(ctx context.Context, _ string) ([]float64, error) {
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	dump, output := filepath.Join(b.work, "dump.json"), filepath.Join(b.work, "dump.facts")
	defer os.Remove(dump)
	if err := textfile.Write(dump, writeDump); err != nil {
		return nil, err
	}
	program := []string{b.niyet, "facts", "--dump", dump, "-o", output}
	few, err := costOf(ctx, nil, append(program, "--min-prominence", "3")...)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(output); err != nil {
		return nil, err
	}
	defer os.Remove(output)
	all, err := costOf(ctx, nil, program...)
	if err != nil {
		return nil, err
	}
	store, err := knowledge.Read(output)
	if err != nil {
		return nil, err
	}
	var sizes []float64
	for _, path := range []string{dump, output} {
		file, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, float64(file.Size()))
	}
	return []float64{
		sizes[0], float64(store.Len()), float64(store.Info().Facts), all.Seconds, all.CPUSeconds, float64(all.PeakBytes), sizes[1],
		few.CPUSeconds, float64(few.PeakBytes),
	}, nil
}

// writeDump spreads the occupations over the whole dump, so that the second pass reads nearly all of it too.
func writeDump(w io.Writer) error {
	g := newGenerator()
	word := func() string { w := g.inventWord(); return strings.ToUpper(w[:1]) + w[1:] }
	terms := func(value string, languages ...string) string {
		return strings.Join(namesOf(languages, func(l string) string { return fmt.Sprintf(`%q:{"language":%[1]q,"value":%q}`, l, value) }), ",")
	}
	claim := func(property string, value int) string {
		return fmt.Sprintf(`%q:[{"mainsnak":{"snaktype":"value","property":%[1]q,"datavalue":{"value":{"entity-type":"item","numeric-id":%d,"id":"Q%[2]d"},"type":"wikibase-entityid"},"datatype":"wikibase-item"},"type":"statement","rank":"normal"}]`, property, value)
	}
	const first, items = 100, 3 * dumpPeople
	occupation := func() int { return first + 1 + g.IntN(dumpOccupations)*(items/dumpOccupations) }
	separator := "[\n"
	for i := range items {
		label, aliases, claims, sitelinks := word()+" "+word(), "", claim("P31", 6)+","+claim("P921", first+i/2), 1
		if i%3 == 0 {
			aliases = fmt.Sprintf(`"en":[{"language":"en","value":"%s %s"}]`, word(), word())
			claims = strings.Join([]string{claim("P31", 5), claim("P27", 7), claim("P106", occupation()), claim("P39", occupation())}, ",")
			if i%300 == 0 {
				sitelinks = 3
			}
		}
		sites := namesOf([]string{"enwiki", "trwiki", "zhwiki"}[:sitelinks], func(site string) string {
			return fmt.Sprintf(`%q:{"site":%[1]q,"title":%q,"badges":[]}`, site, label)
		})
		_, err := fmt.Fprintf(w, `%s{"type":"item","id":"Q%d","labels":{%s},"descriptions":{%s},"aliases":{%s},"claims":{%s},"sitelinks":{%s}}`,
			separator, first+i, terms(label, "en", "de", "fr"), terms(word()+" "+g.inventWord()+" from "+word(), "en", "de"), aliases, claims, strings.Join(sites, ","))
		if err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err := io.WriteString(w, "\n]\n")
	return err
}
