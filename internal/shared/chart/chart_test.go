package chart

import (
	"context"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

func TestAChartIsATable(t *testing.T) {
	type series struct{ name, categories, groups, values string }
	for _, c := range []struct {
		name   string
		series []series
		want   string
	}{
		{"series share their categories", []series{{"Alex", "May,June", "", "1,2"}, {"Sam", "May,June", "", ",4"}, {"Robin", "", "", "5"}},
			"\tAlex\tSam\tRobin\nMay\t1\t\t5\nJune\t2\t4"},
		{"other categories make another table", []series{{"Alex", "1", "", "2"}, {"Sam", "3", "", "4"}}, "\tAlex\n1\t2\n\tSam\n3\t4"},
		{"points and series without names are counted", []series{{"", "", "", "7,8"}}, "\tSeries1\n1\t7\n2\t8"},
		{"outer categories come first", []series{{"Alex", "May,June", "Spring", "1,2"}}, "\t\tAlex\nSpring\tMay\t1\n\tJune\t2"},
	} {
		got := readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
			chart := New(budget.Of(out))
			defer chart.Free()
			chart.AddTitle([]byte("Sales"))
			for _, s := range c.series {
				chart.AddSeries()
				chart.AddName([]byte(s.name))
				for level, labels := range []string{s.categories, s.groups} {
					for i, label := range strings.Split(labels, ",") {
						chart.AddCategory(i, level, []byte(label))
					}
				}
				for i, value := range strings.Split(s.values, ",") {
					chart.AddValue(i, []byte(value))
				}
			}
			chart.Write(out)
			return nil
		})
		if got.Text != "Sales\n"+c.want {
			t.Errorf("%s: got %q", c.name, got.Text)
		}
	}
}
