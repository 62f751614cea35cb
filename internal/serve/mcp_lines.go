package serve

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// soundLines passes on the lines of standard input that are messages, and answers the others
// with JSON-RPC's errors. The library would end the session at the first of them.
func soundLines() io.ReadCloser {
	sound, pass := io.Pipe()
	go func() {
		in := bufio.NewReaderSize(os.Stdin, maxBodyBytes)
		for {
			line, err := in.ReadSlice('\n')
			if err == bufio.ErrBufferFull {
				for err == bufio.ErrBufferFull {
					_, err = in.ReadSlice('\n')
				}
				refuseLine(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is longer than %d MiB", maxBodyBytes>>20))
			} else if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 && isMessage(line) {
				if _, closed := fmt.Fprintf(pass, "%s\n", line); closed != nil {
					return
				}
			}
			if err != nil {
				pass.CloseWithError(err)
				return
			}
		}
	}()
	return sound
}

// isMessage has answered the line if it reports false.
func isMessage(line []byte) bool {
	if !json.Valid(line) {
		refuseLine(nil, jsonrpc.CodeParseError, "the line is not JSON; send one whole message on each line")
		return false
	}
	if _, err := jsonrpc.DecodeMessage(line); err != nil {
		var request struct{ ID json.RawMessage }
		json.Unmarshal(line, &request) // what is no object has no id
		refuseLine(request.ID, jsonrpc.CodeInvalidRequest, `the line is not one JSON-RPC message; send an object with "jsonrpc": "2.0", "id" and "method"`)
		return false
	}
	return true
}

// refuseLine writes once, as the library does for each reply, so the two never mix.
func refuseLine(id json.RawMessage, code int64, message string) {
	json.NewEncoder(os.Stdout).Encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": jsonrpc.Error{Code: code, Message: message}})
}
