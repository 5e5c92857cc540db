-- A count and its noun, for a sentence: 1 row, 2,000 rows.
create macro counted(amount, noun) as format('{:,} {}{}', amount::bigint, noun, if(amount = 1, '', 's'));
