package serve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/niyet-nlu/niyet/internal/terminal"
)

// RunMCP offers parse and, where a model has a graph, ask, as tools on standard input and output.
func (s *Server) RunMCP(ctx context.Context) error {
	var parsers, answerers []string
	var firstAnswerer string
	for _, m := range s.describeModels() {
		about := fmt.Sprintf("The model %q (language %s)", m.Name, m.Language)
		parsers = append(parsers, about+" knows the intents "+terminal.List(m.Intents, 50)+".")
		if m.Questions > 0 {
			firstAnswerer = cmp.Or(firstAnswerer, m.Name)
			answerers = append(answerers, about+" answers questions such as: "+strings.Join(m.Samples, " | "))
		}
	}
	if len(parsers) == 0 {
		return errors.New("there is no model to offer; name one")
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "niyet", Version: s.config.Version}, nil)
	tool := func(name, description string, models []string) *mcp.Tool {
		annotations := &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}
		return &mcp.Tool{Name: name, Description: description + "\n" + strings.Join(models, "\n"), Annotations: annotations}
	}
	mcp.AddTool(server, tool("parse", "Find the intent and the entities of a text. The intent nlu_fallback means that the model does not know.", parsers),
		func(ctx context.Context, _ *mcp.CallToolRequest, in ParseRequest) (*mcp.CallToolResult, any, error) {
			return toolResult(s.parse(ctx, in.Choices, in.Text))
		})
	if len(answerers) > 0 {
		const description = "Answer one question, in plain words, from a knowledge graph. Only an answer.status of \"answered\" or \"empty\" " +
			"reports facts; for any other, answer.text says what is needed."
		mcp.AddTool(server, tool("ask", description, answerers),
			func(ctx context.Context, _ *mcp.CallToolRequest, in ParseRequest) (*mcp.CallToolResult, any, error) {
				in.Model = cmp.Or(in.Model, firstAnswerer)
				return toolResult(s.ask(ctx, in.Choices, nil, in.Text))
			})
	}
	if err := server.Run(ctx, &mcp.IOTransport{Reader: soundLines(), Writer: os.Stdout}); ctx.Err() == nil {
		return err
	}
	return nil
}

// toolResult lets the library send the value both as structured content and as text.
func toolResult[T any](results []T, err error) (*mcp.CallToolResult, any, error) {
	if err != nil {
		return nil, nil, err
	}
	encoded, err := json.Marshal(&results[0])
	return nil, json.RawMessage(encoded), err
}
