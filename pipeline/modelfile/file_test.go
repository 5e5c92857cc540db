package modelfile

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/registry"
	"tracebook/models/tracing"
)

func tracingModel(t *testing.T, name string, version int) []Model {
	var content bytes.Buffer
	jobtest.Must(t, gob.NewEncoder(&content).Encode(tracing.Stored{Version: version, Name: name}))
	return []Model{{
		Record: Record{Task: registry.Tracing, Name: name}, Content: content.Bytes(),
		Students: []Student{{7, 3, []int32{2}, []int32{41, 43}}},
	}}
}

func written(t *testing.T, models []Model) []byte {
	var file bytes.Buffer
	jobtest.Must(t, Write(&file, models))
	return file.Bytes()
}

func TestAFileIsReadWholeOrNotAtAll(t *testing.T) {
	models := tracingModel(t, "bkt", 1)
	file := written(t, models)
	if read, err := Read(bytes.NewReader(file)); err != nil || !reflect.DeepEqual(read, models) {
		t.Fatalf("read %v, %v", read, err)
	}
	for i := range file {
		changed := slices.Clone(file)
		changed[i] ^= 1
		for _, damaged := range [][]byte{changed, file[:i]} {
			if _, err := Read(bytes.NewReader(damaged)); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestARefusalNamesTheCause(t *testing.T) {
	file := written(t, tracingModel(t, "bkt", 1))
	for cause, refused := range map[string][]byte{
		"not a file that":             bytes.Repeat([]byte("PAR1"), 5000),
		"damaged or cut short":        file[:len(file)-1],
		"it has format 2":             bytes.Replace(file, []byte("format 1"), []byte("format 2"), 1),
		"tracing model has format 99": written(t, tracingModel(t, "bkt", 99)),
		`no tracing model "oracle"`:   written(t, tracingModel(t, "oracle", 1)),
	} {
		if _, err := Read(bytes.NewReader(refused)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}
