package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// The types of our own API. Their names and tags are its OpenAPI description.
type (
	ParseRequest struct {
		Text string `json:"text" doc:"The text to understand" jsonschema:"The text to understand"`
		Choices
	}
	AskRequest struct {
		ParseRequest
		Previous *Previous `json:"previous,omitempty" doc:"The answer before, if the text may be just the value that it needed"`
	}
	BatchRequest struct {
		Texts []string `json:"texts" nullable:"false" doc:"At most 1,000 texts"`
		Choices
	}
	Predictions struct {
		Results []niyet.Prediction `json:"results" nullable:"false"`
	}
	Replies struct {
		Results []niyet.Reply `json:"results" nullable:"false"`
	}
	LoadRequest struct {
		File string `json:"file" doc:"A file in the server's model folder"`
	}
	Models struct {
		Models []Model `json:"models" nullable:"false"`
	}
	Model struct {
		Name    string   `json:"name"`
		File    string   `json:"file"`
		ID      string   `json:"id" doc:"The start of the file's SHA-256"`
		Default bool     `json:"default"`
		Samples []string `json:"samples" nullable:"false" doc:"Texts to try"`
		niyet.Info
	}
)

type body[T any] struct{ Body T }

type named struct {
	Name string `path:"name" maxLength:"100"`
}

func (s *Server) routeV1() {
	config := huma.DefaultConfig("niyet", s.config.Version)
	// The page of docs would load scripts from outside, and the hooks add a "$schema" to every reply.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	format := huma.Format{Marshal: encodeV1, Unmarshal: decodeJSON}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format} // the second is for "+json"
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}, {}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[nlu.ResponseSelector](), reflect.TypeFor[object]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[nlu.Value](), reflect.TypeFor[object]())
	api := huma.NewAPI(config, humago.NewAdapter(v1Mux{s}, ""))

	operation(api, "POST /v1/parse", "Find the intent and entities of a text", func(ctx context.Context, in *body[ParseRequest]) (*body[*niyet.Prediction], error) {
		return first(s.parse(ctx, in.Body.Choices, in.Body.Text))
	})
	operation(api, "POST /v1/parse/batch", "Parse several texts", func(ctx context.Context, in *body[BatchRequest]) (*body[Predictions], error) {
		results, err := s.parse(ctx, in.Body.Choices, in.Body.Texts...)
		return &body[Predictions]{Predictions{results}}, err
	})
	operation(api, "POST /v1/ask", "Answer a question from the graph", func(ctx context.Context, in *body[AskRequest]) (*body[*niyet.Reply], error) {
		return first(s.ask(ctx, in.Body.Choices, in.Body.Previous, in.Body.Text))
	})
	operation(api, "POST /v1/ask/batch", "Answer several questions", func(ctx context.Context, in *body[BatchRequest]) (*body[Replies], error) {
		results, err := s.ask(ctx, in.Body.Choices, nil, in.Body.Texts...)
		return &body[Replies]{Replies{results}}, err
	})
	operation(api, "POST /v1/records", "Find the attributes and the events of a document", s.record)
	operation(api, "GET /v1/models", "List the models", func(context.Context, *struct{}) (*body[Models], error) {
		return &body[Models]{Models{s.describeModels()}}, nil
	})
	operation(api, "PUT /v1/models/{name}", "Load a model, or swap it", func(_ context.Context, in *struct {
		Name string `path:"name" maxLength:"100"`
		Body LoadRequest
	}) (*struct{}, error) {
		file, err := s.models.find(in.Body.File)
		if err != nil {
			return nil, err
		}
		return nil, s.models.load(strings.ToValidUTF8(in.Name, "?"), file)
	})
	operation(api, "DELETE /v1/models/{name}", "Unload a model", func(_ context.Context, in *named) (*struct{}, error) {
		if !s.models.unload(in.Name) {
			return nil, failf(http.StatusNotFound, "NotFound", "there is no model %q", in.Name)
		}
		return nil, nil
	})
}

func first[T any](results []T, err error) (*body[*T], error) {
	if err != nil {
		return nil, err
	}
	return &body[*T]{&results[0]}, nil
}

func (s *Server) describeModels() []Model {
	described := []Model{}
	for _, m := range s.models.list() {
		described = append(described, Model{m.name, m.file, m.id, m.name == s.models.usual, m.samples, m.info})
	}
	return described
}

func operation[In, Out any](api huma.API, route, summary string, run func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(route, " ")
	id := strings.Trim(regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(method)+strings.TrimPrefix(path, "/v1"), "-"), "-")
	// v1Mux has read the body by now, within the server's own limits.
	op := huma.Operation{OperationID: id, Method: method, Path: path, Summary: summary, MaxBodyBytes: -1, BodyReadTimeout: -1}
	huma.Register(api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := run(ctx, in)
		if err != nil {
			f := failureOf(err)
			return nil, huma.NewError(f.status, f.message)
		}
		return out, nil
	})
}

// v1Mux puts huma's handlers behind the server's guards.
type v1Mux struct{ *Server }

func (m v1Mux) HandleFunc(pattern string, handle func(http.ResponseWriter, *http.Request)) {
	if !strings.Contains(pattern, " /v1/") {
		m.route(pattern, open, plain(http.HandlerFunc(handle)))
		return
	}
	m.route(pattern, guarded, func(w http.ResponseWriter, r *http.Request) error {
		if r.Method == http.MethodPost || r.Method == http.MethodPut {
			buffer := buffers.Get().(*bytes.Buffer)
			defer recycle(buffer)
			if err := readBody(r, buffer); err != nil {
				return err
			}
			// So that "curl -d" works, which calls its body a form.
			r.Body, r.Header["Content-Type"] = io.NopCloser(buffer), jsonType
		}
		handle(w, r)
		return nil
	})
}

// encodeV1 writes predictions by hand, since reflection would take longer than parsing them.
func encodeV1(w io.Writer, value any) (err error) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	buffer.Grow(8 << 10)
	encoded := buffer.AvailableBuffer()
	switch value := value.(type) {
	case *niyet.Prediction:
		encoded, err = batch.AppendJSON(encoded, value, false)
	case Predictions:
		encoded = append(encoded, `{"results":[`...)
		for i := 0; i < len(value.Results) && err == nil; i++ {
			encoded, err = batch.AppendJSON(append(encoded, ","[:min(i, 1)]...), &value.Results[i], false)
		}
		encoded = append(encoded, "]}"...)
	case *huma.ErrorModel:
		// Its list of faults would repeat the whole body for each.
		for _, fault := range value.Errors[:min(len(value.Errors), 3)] {
			value.Detail += fmt.Sprintf("; %.100s: %.200s", fault.Location, fault.Message)
		}
		value.Errors = nil
		encoded, err = json.Marshal(value)
	default:
		encoded, err = json.Marshal(value)
	}
	if err == nil {
		w.Write(append(encoded, '\n'))
	}
	return err
}
