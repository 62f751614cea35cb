package load

import "testing"

func TestValuesAreReadRightOrRefused(t *testing.T) {
	for _, c := range []struct {
		kind, decimal string
		want          any
		texts         []string
	}{
		{"int", "", int64(1234), []string{"1234", "+1234", "01234", "1,234", "1 234", "1\u00a0234", "1'234", "１２３４", "1234.0", "1,234.00"}},
		{"int", "", int64(-5), []string{"-5", "−5", "－５"}},
		{"int", "", nil, []string{"1.000", "1.5", "12,5", "1,23", "1 2", "1.23E+11", "1e3", "5%", "$5", "3万", "0x10", "1_000", "-", "--5", "99999999999999999999"}},
		{"int", ",", int64(1000), []string{"1.000", "1000,0"}},
		{"int", ",", nil, []string{"1,234", "1.5"}},
		{"int", ".", int64(1), []string{"1.000"}},
		{"float", "", 1234.5, []string{"1234.5", "1,234.5", "1 234.50", "1.2345E3"}},
		{"float", "", 0.5, []string{".5", "0.500", "5e-1"}},
		{"float", "", nil, []string{"1,234", "3,5", "0,500", "1.234,5", "1.2.3", "NaN", "Inf", "1e999", "50%", "(5)", "1-2"}},
		{"float", ",", 1234.5, []string{"1234,5", "1.234,5", "1 234,5"}},
		{"float", ",", nil, []string{"1234.5", "1,234.5", "0.500"}},
		{"float", ".", 1234.0, []string{"1,234"}},
		{"boolean", "", true, []string{"true", "TRUE", "Yes", "1", "是", "DOĞRU"}},
		{"boolean", "", false, []string{"False", "0", "否", "HAYIR", "YANLIŞ"}},
		{"boolean", "", nil, []string{"maybe"}},
		{"date", "", "2024-03-02", []string{"2024-03-02", "2024/3/2", "2024年3月2日", "02.03.2024", "2 March 2024", "2024-03-02 00:00:00"}},
		{"date", "", nil, []string{"02/03/2024", "03-02-24", "2024-02-30", "45353"}},
	} {
		for _, text := range c.texts {
			if got, err := parserOf(c.kind, c.decimal)(text); got != c.want || (err != nil) != (c.want == nil) {
				t.Errorf("%q as %s with the decimal mark %q: got %#v, %v; want %#v", text, c.kind, c.decimal, got, err, c.want)
			}
		}
	}
}
