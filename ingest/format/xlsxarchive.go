package format

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

// A workbook may expand to the allowance plus so many times its size, up to the most. Real ones
// reach about 20 times, and a million rows of ten columns about 400 MB.
const (
	xlsxAllowance = 16 << 20
	xlsxRatio     = 50
	maxXLSXBytes  = 512 << 20
	maxXLSXDepth  = 100

	// A distinct text takes two elements. Those of texts and styles are held as structures, unlike a sheet's.
	maxHeldElements = 5_000_000
)

var errNoWorkbook = errors.New("it is damaged, has a password, or is not an .xlsx workbook; " +
	"open it and save it as .xlsx, with no password")

// unzipWorkbook holds a workbook in memory, since excelize's temporary files would outlive a killed run.
func unzipWorkbook(file io.Reader) (*excelize.File, error) {
	zipped, err := io.ReadAll(io.LimitReader(file, maxXLSXBytes+1))
	if err != nil {
		return nil, WithoutPath(err)
	}
	limit := min(maxXLSXBytes, xlsxAllowance+xlsxRatio*int64(len(zipped)))
	tooLarge := fmt.Errorf("the workbook expands to over %d MB; save its sheets as CSV", limit>>20)
	if len(zipped) > maxXLSXBytes {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return nil, errNoWorkbook
	}
	left := uint64(limit)
	for _, part := range archive.File { // archive/zip fails a part that outgrows its stated size
		if part.UncompressedSize64 > left {
			return nil, tooLarge
		}
		left -= part.UncompressedSize64
	}
	for _, part := range archive.File {
		if strings.EqualFold(path.Ext(part.Name), ".xml") {
			if err := checkWorkbookPart(part); err != nil {
				return nil, err
			}
		}
	}
	limits := excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit}
	book, err := excelize.OpenReader(bytes.NewReader(zipped), limits)
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, errNoWorkbook
	}
	return book, nil
}

// checkWorkbookPart finds what excelize would pass over in silence: broken XML, which it takes as
// the end of a sheet, and a formula without its result, which it takes as an empty cell.
func checkWorkbookPart(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return errNoWorkbook
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	var reference string // of the cell
	var hasFormula, hasValue, isInValue bool
	isHeld := !strings.Contains(part.Name, "worksheets") && !strings.Contains(part.Name, "pivotCache")
	for depth, elements := 0, 0; depth <= maxXLSXDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errNoWorkbook
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			if elements++; isHeld && elements > maxHeldElements {
				return errors.New("the workbook has too many distinct texts, styles or formulas; save its sheets as CSV")
			}
			name := token.Name.Local
			if name == "c" { // a result of type str may be ""
				reference, hasFormula, hasValue = attribute(token, "r"), false, attribute(token, "t") == "str"
			}
			hasFormula, isInValue = hasFormula || name == "f", name == "v" || name == "t"
		case xml.CharData:
			hasValue = hasValue || isInValue
		case xml.EndElement:
			depth, isInValue = depth-1, false
			if token.Name.Local == "c" && hasFormula && !hasValue {
				return fmt.Errorf("the formula in cell %.12q was never calculated; "+
					"open the workbook in a spreadsheet program and save it", reference)
			}
		}
	}
	return fmt.Errorf("the workbook's XML is nested over %d deep", maxXLSXDepth)
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
