package platform_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestAssistmentsLayouts(t *testing.T) {
	for year, c := range map[string]struct {
		log  string
		want []string
	}{
		"2009": {`,order_id,user_id,assistment_id,problem_id,original,correct,position,skill_id,skill_name
0,30,7,1,51,1,1,4,1.0,Mean
1,9,7,2,52,1,0,4,1.0,Mean
2,10,7,2,53,0,1,4,,
3,30,7,1,51,1,1,4,2.0,Median
4,30,7,1,51,1,1,4,2.0,Median
5,31,7,3,54,1,1,4,2_13,Median
`, []string{"7 52 1 0", "7 53 1", "7 51 1+2 1", "7 54 13+2 1"}},
		"2012": {`problem_log_id,skill,problem_id,user_id,assistment_id,start_time,original,correct,position,skill_id
2,Mean,51,7,1,2012-09-28 15:11:27,1,1,4,8
1,,52,7,1,2012-09-28 15:12:00,1,0.75,4,
`, []string{"7 51 8 1", "7 52 0.75"}},
		"2015": {"user_id,log_id,sequence_id,correct\n7,100,70,1\n7,99,71,0\n7,101,70,1\n",
			[]string{"7 71 71 0", "7 70 70 1", "7 70 70 1"}},
		"2017": {`studentId,action_num,skill,problemId,assistmentId,startTime,correct,original
7,11,area,51,1,1096470350,1,1
7,10,noskill,52,1,1096470301,0,1
`, []string{"7 52 0", "7 51 area 1"}},
	} {
		t.Run(year, func(t *testing.T) {
			ingesttest.New(t).Write("logs/a.csv", c.log).Write("logs/again.csv", c.log+"\n").Run(0, 0).
				Expect(ingesttest.Attempts, c.want...).
				Expect("select distinct format from source_files", "ASSISTments "+year)
		})
	}
}
