package train

import "tracebook/internal/store"

func nullWhere[T any](values []T, isNull func(T) bool) store.Nullable {
	valid := make([]bool, len(values))
	for i, value := range values {
		valid[i] = !isNull(value)
	}
	return store.Nullable{Values: values, Valid: valid}
}
