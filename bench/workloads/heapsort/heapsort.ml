(* Heapsort of an array. *)
let[@inline] swap (xs : int array) i j =
  let held = xs.(i) in
  xs.(i) <- xs.(j);
  xs.(j) <- held

let rec sift (xs : int array) root stop =
  let left = (2 * root) + 1 in
  if left < stop then
    let child = if left + 1 < stop && xs.(left) < xs.(left + 1) then left + 1 else left in
    if xs.(root) < xs.(child) then (
      swap xs root child;
      sift xs child stop)

let () =
  let n = int_of_string Sys.argv.(1) and seed = ref 1 in
  let xs =
    Array.init n (fun _ ->
        seed := !seed * 48271 mod 2147483647;
        !seed)
  in
  for root = (n / 2) - 1 downto 0 do
    sift xs root n
  done;
  for stop = n - 1 downto 1 do
    swap xs 0 stop;
    sift xs 0 stop
  done;
  Printf.printf "%d\n" (Array.fold_left (fun hash x -> ((hash * 31) + x) mod 1_000_000_007) 0 xs)
