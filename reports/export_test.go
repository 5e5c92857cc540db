package reports

// Check is exported to the tests, which need the pipeline and so cannot be in this package.
var Check = check

// WritePages lets them render a snapshot that they filled themselves.
var WritePages = writePages

// MostSlicedRows lets them slice a small project.
var MostSlicedRows = &mostSlicedRows

// StudentMarts are those that are sliced.
var StudentMarts = studentMarts
