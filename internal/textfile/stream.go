package textfile

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeStream is Decode for input that is answered line by line. It leaves bad bytes and
// line ends to the caller, so that one bad line need not end the stream, and it waits for
// no byte that the text so far does not need.
func DecodeStream(r io.Reader, encoding string) (io.Reader, error) {
	decoder, err := decoderFor(encoding)
	if err != nil {
		return nil, err
	}
	// BOMOverride waits for three bytes, which a short first line lacks. No mark starts below 0xEF.
	buffered := bufio.NewReader(r)
	first, err := buffered.Peek(1)
	if err != nil && err != io.EOF {
		return nil, err
	}
	if len(first) == 1 && first[0] >= 0xEF {
		decoder = unicode.BOMOverride(decoder)
	}
	return transform.NewReader(buffered, decoder), nil
}

// CheckEncoding fails if Decode would not know the encoding's name.
func CheckEncoding(encoding string) error {
	_, err := decoderFor(encoding)
	return err
}
