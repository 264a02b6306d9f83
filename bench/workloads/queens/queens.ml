(* Every placement of n queens, as lists that share their tails. *)
let rec is_safe column distance = function
  | [] -> true
  | other :: rest ->
      column <> other && column <> other + distance && column <> other - distance
      && is_safe column (distance + 1) rest

let rec extend n found = function
  | [] -> found
  | board :: rest ->
      let more = ref found in
      for column = 0 to n - 1 do
        if is_safe column 1 board then more := (column :: board) :: !more
      done;
      extend n !more rest

let () =
  let n = int_of_string Sys.argv.(1) in
  let rec solve rows boards = if rows = 0 then boards else solve (rows - 1) (extend n [] boards) in
  Printf.printf "%d\n" (List.length (solve n [ [] ]))
