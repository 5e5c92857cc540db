package platform

import (
	"strings"
	"testing"
)

func FuzzSequenceShape(f *testing.F) {
	f.Add("0,ann\n5,5,5,6\n1,2,1,1\n1,1,1,0\n")
	f.Add("ann,2\n5,6\n1_2,3\n1,0\nNA\nNA\nbo,2\nNA\n1,3\n0,1\n1600000009000,1600000001000\n9,9\n")
	f.Add("ann,2\r\n5,6\r\n1,3\r\n1,0\r\nNA\r\nNA\r\n0,1\r\n\r\nbo,1\r\n5\r\n1\r\n0\r\nNA\r\nNA\r\n1\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		startsWithSequence(text)
		top := strings.Split(text, "\n")
		for _, shape := range blockShapes {
			lists, err := shape.split(top[:min(len(top), shape.size)])
			if err == nil && lists[shape.concepts] != nil && len(lists[shape.concepts]) != len(lists[shape.answers]) {
				t.Fatalf("concepts %q for answers %q", lists[shape.concepts], lists[shape.answers])
			}
		}
	})
}
