(* Line-by-line IO. `print_endline` would flush each line. *)
let rec run total =
  match input_line stdin with
  | exception End_of_file -> Printf.printf "total %d\n" total
  | line -> (
      match String.split_on_char ',' line with
      | [ id; name; quantity; price ] ->
          let cost = int_of_string quantity * int_of_string price in
          print_string (String.concat "" [ name; " #"; id; ": "; string_of_int cost; "\n" ]);
          run (total + cost)
      | _ -> failwith ("bad record: " ^ line))

let () = run 0
