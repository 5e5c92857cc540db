package platform

import (
	"regexp"
	"strings"
	"time"

	"tracebook/ingest/cell"
)

// monthWords are the months as they stand in a date.
var monthWords = [12]string{
	"januar jänner janvier enero gennaio janeiro januari gener tammikuuta stycznia ledna ocak января січня ianuarie",
	"februar février febrero febbraio fevereiro februari febrer helmikuuta lutego února şubat февраля лютого februarie",
	"märz mars marzo março maart marts març maret maaliskuuta marca března mart марта березня martie",
	"avril abril aprile huhtikuuta kwietnia dubna nisan апреля квітня aprilie",
	"mai mayo maggio maio mei maj maig toukokuuta maja května mayıs мая травня",
	"juni juin junio giugno junho juny kesäkuuta czerwca června haziran июня червня iunie",
	"juli juillet julio luglio julho juliol heinäkuuta lipca července temmuz июля липня iulie",
	"août agosto augustus augusti agost agustus elokuuta sierpnia srpna ağustos августа серпня",
	"septembre septiembre settembre setembro setembre syyskuuta września září eylül сентября вересня septembrie",
	"oktober octobre octubre ottobre outubro lokakuuta października října ekim октября жовтня octombrie",
	"novembre noviembre novembro marraskuuta listopada listopadu kasım ноября листопада noiembrie",
	"dezember décembre diciembre dicembre dezembro desember desembre joulukuuta grudnia prosince aralık " +
		"декабря грудня decembrie",
}

var (
	dateWord    = regexp.MustCompile(`\pL+[’']?`)
	dottedClock = regexp.MustCompile(`(\s\d\d?)\.(\d\d)$`)
)

// inEnglish respells a translated date, such as "19 de marzo de 2023  14:28", for the calendar.
// A word that it does not know stays, so that the date is refused rather than misread.
func inEnglish(date string) string {
	date = dateWord.ReplaceAllStringFunc(date, func(word string) string {
		folded := cell.Fold(word)
		for i, words := range monthWords {
			if cell.IsListed(words, folded) {
				return time.Month(i + 1).String()
			}
		}
		if cell.IsListed("de del d à às um uhr kl klo г р 年 月 日", folded) {
			return " "
		}
		return word
	})
	return dottedClock.ReplaceAllString(strings.Join(strings.Fields(strings.ReplaceAll(date, " .", " ")), " "), "$1:$2")
}
