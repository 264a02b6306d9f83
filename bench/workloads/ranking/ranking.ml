(* The library's merge sort, on records. *)
type player = { number : int; score : int }

let by_rank a b = match Int.compare b.score a.score with 0 -> Int.compare a.number b.number | order -> order

let () =
  let seed = ref 1 in
  for _ = 1 to int_of_string Sys.argv.(1) do
    let players =
      Array.init 50_000 (fun number ->
          seed := !seed * 48271 mod 2147483647;
          { number; score = !seed mod 10_000 })
    in
    Array.stable_sort by_rank players;
    Printf.printf "%d\n" (Array.fold_left (fun hash p -> ((hash * 31) + p.number) mod 1_000_000_007) 0 players)
  done
