package charset

import (
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func TestNamesInLatinCodePages(t *testing.T) {
	for name, table := range map[string]*charmap.Charmap{
		"Zgłoszenie urządzeń.txt": charmap.CodePage852,
		"Zażółć gęślą.txt":        charmap.CodePage852,
		"Přehled účtů.txt":        charmap.CodePage852,
		"Årsopgørelse.txt":        charmap.CodePage850,
		"Größe für März.txt":      charmap.Windows1252,
		"Résumé – été.txt":        charmap.Windows1252,
		"Отчёт за март.txt":       charmap.CodePage866,
	} {
		stored, _ := table.NewEncoder().String(name)
		if got, _ := OfNames([]byte(stored + "\n")).NewDecoder().String(stored); got != name {
			t.Errorf("got %q, want %q", got, name)
		}
	}
}
