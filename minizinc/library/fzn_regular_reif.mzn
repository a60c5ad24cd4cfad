% MiniZinc 2.6 has none, and that of 2.10 loses the words with a value outside the alphabet.
% State 0 rejects, and is never left. A value outside the alphabet leads there.
predicate fzn_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                           set of int: F, var bool: b) =
  let {
    array[int] of var int: word = array1d(xs);
    array[int] of int: next = [if q = 0 \/ s = 0 then 0 else d[q, s] endif | q in 0..Q, s in 0..S];
    array[0..length(word)] of var 0..Q: state;
  } in
    state[0] = q0 /\
    forall(i in index_set(word))(
      let { var 0..S: letter = if word[i] in 1..S then word[i] else 0 endif }
      in state[i] = next[state[i - 1] * (S + 1) + letter + 1]
    ) /\
    (b <-> state[length(word)] in F);
