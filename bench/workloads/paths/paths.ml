(* Floyd and Warshall's algorithm. *)
let shorten (distance : int array array) =
  let last = Array.length distance - 1 in
  for k = 0 to last do
    let onward = distance.(k) in
    for i = 0 to last do
      let row = distance.(i) in
      let first_leg = row.(k) in
      for j = 0 to last do
        let through = first_leg + onward.(j) in
        if through < row.(j) then row.(j) <- through
      done
    done
  done

let () =
  let n = int_of_string Sys.argv.(1) and seed = ref 1 in
  let edge i j =
    seed := !seed * 48271 mod 2147483647;
    if i = j then 0 else 1 + (!seed mod 10_000)
  in
  let distance = Array.init n (fun i -> Array.init n (edge i)) in
  shorten distance;
  Printf.printf "%d\n" (Array.fold_left (Array.fold_left ( + )) 0 distance)
