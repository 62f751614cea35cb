package table

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

func TestMergesAreSeenAtAnyOffset(t *testing.T) {
	for offset := 4080; offset < 4100; offset++ {
		for element, want := range map[string]bool{"<x:mergeCell/>": true, "<row/>": false} {
			var packed bytes.Buffer
			archive := zip.NewWriter(&packed)
			sheet, _ := archive.Create("sheet.xml")
			io.WriteString(sheet, strings.Repeat(" ", offset)+element)
			archive.Close()
			if got := mayHaveMerges(packed.Bytes()); got != want {
				t.Errorf("%s at %d gives %v", element, offset, got)
			}
		}
	}
}
