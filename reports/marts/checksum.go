package marts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"tracebook/internal/config"
	"tracebook/sql"
)

// checksumOf covers the files of a publication that an update copies, so that damage to them is not carried on.
func checksumOf(folder string, threads int) (string, error) {
	paths := []string{filepath.Join(folder, config.SnapshotFile)}
	for _, mart := range sql.Marts(sql.ByStudent) {
		paths = append(paths, parquetOf(folder, mart))
	}
	var reading errgroup.Group
	reading.SetLimit(threads)
	sums := make([]uint64, len(paths))
	for i, path := range paths {
		reading.Go(func() error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			hash := xxh3.New()
			_, err = io.Copy(hash, file)
			sums[i] = hash.Sum64()
			return errors.Join(err, file.Close())
		})
	}
	err := reading.Wait()
	return fmt.Sprint(xxh3.HashString(fmt.Sprint(sums))), err
}
