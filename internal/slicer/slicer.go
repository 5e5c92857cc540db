// Package slicer divides work into slices of whole students, so that a log of any size needs the same memory.
package slicer

import (
	"context"

	"tracebook/internal/store"
)

// Size is how many rows a slice may have.
type Size int

// SizeFor fits a slice to DuckDB's memory, of which each row takes so many bytes. It never exceeds mostRows.
func SizeFor(ctx context.Context, db *store.DB, bytesPerRow, mostRows uint64) (Size, error) {
	memory, err := db.MemoryLimit(ctx)
	return Size(max(1, min(memory/bytesPerRow, mostRows))), err
}

// Count is the number of slices that hold so many rows.
func (s Size) Count(rows int) int { return max(1, (rows+int(s)-1)/int(s)) }

// Rows adds up the students' rows.
func Rows[T any](students []T, rowsOf func(T) int) (rows int) {
	for _, student := range students {
		rows += rowsOf(student)
	}
	return rows
}

// Cut divides students, in their order, into as few slices of like size as keep to a size, give or take a student.
func Cut[T any](size Size, students []T, rowsOf func(T) int) (slices [][]T) {
	total := Rows(students, rowsOf)
	count, start, rows := size.Count(total), 0, 0
	for i, student := range students {
		before := rows
		if rows += rowsOf(student); rows*count/total > before*count/total {
			slices, start = append(slices, students[start:i+1]), i+1
		}
	}
	return slices
}
