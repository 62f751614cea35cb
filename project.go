package niyet

import (
	"cmp"
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/pipeline"
)

// Generate returns data with the examples that its project's templates and graph make. Of the
// options it uses Language, Seed and Warn. Data without a project is returned as it is.
func Generate(ctx context.Context, data *Dataset, opts TrainOptions) (*Dataset, error) {
	if data == nil || data.Project == "" {
		return data, nil
	}
	generator, generated, err := generate(ctx, data, &opts)
	if err != nil {
		return nil, err
	}
	generator.Remember(ctx, generated, opts.Warn) // for its warnings
	generated.Project = ""
	return generated, generator.Close()
}

// generate opens the project of data, and settles the language and Warn in opts.
func generate(ctx context.Context, data *Dataset, opts *TrainOptions) (*answer.Generator, *Dataset, error) {
	if opts.Warn == nil {
		opts.Warn = func(Problem) {}
	}
	answerer, err := answer.Open(ctx, data.Project, data.Encoding, opts.Warn)
	if err != nil {
		return nil, nil, err
	}
	wording := Dataset{Examples: slices.Clone(data.Examples)}
	for _, question := range answerer.Project.Questions {
		for _, template := range question.Templates {
			for _, part := range template.Parts {
				wording.Examples = append(wording.Examples, Example{Text: part.Text})
			}
		}
	}
	if opts.Language, err = pipeline.LanguageOf(&wording, cmp.Or(opts.Language, answerer.Project.Language)); err != nil {
		answerer.Close()
		return nil, nil, err
	}
	generator := answerer.NewGenerator(opts.Language, opts.Seed)
	generator.Withhold(data.Withheld)
	generated := *data
	generated.Examples = append(generator.Examples(), data.Examples...)
	return generator, &generated, nil
}
