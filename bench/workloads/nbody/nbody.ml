(* Five bodies under gravity. A record of floats alone is stored unboxed. *)
type body = {
  mutable x : float;
  mutable y : float;
  mutable z : float;
  mutable vx : float;
  mutable vy : float;
  mutable vz : float;
  mass : float;
}

let[@inline] square x y z = (x *. x) +. (y *. y) +. (z *. z)

let[@inline] accelerate b dx dy dz scale =
  b.vx <- b.vx +. (dx *. scale);
  b.vy <- b.vy +. (dy *. scale);
  b.vz <- b.vz +. (dz *. scale)

let advance bodies dt =
  let last = Array.length bodies - 1 in
  for i = 0 to last do
    let a = bodies.(i) in
    for j = i + 1 to last do
      let b = bodies.(j) in
      let dx = a.x -. b.x and dy = a.y -. b.y and dz = a.z -. b.z in
      let squared = square dx dy dz in
      let pull = dt /. (squared *. sqrt squared) in
      accelerate a dx dy dz (-.(b.mass *. pull));
      accelerate b dx dy dz (a.mass *. pull)
    done;
    a.x <- a.x +. (a.vx *. dt);
    a.y <- a.y +. (a.vy *. dt);
    a.z <- a.z +. (a.vz *. dt)
  done

let body i =
  let radius = 5.0 *. float i in
  if i = 0 then { x = 0.0; y = 0.0; z = 0.0; vx = 0.0; vy = 0.0; vz = 0.0; mass = 40.0 }
  else { x = radius; y = 0.0; z = 0.1; vx = 0.0; vy = sqrt (40.0 /. radius); vz = 0.0; mass = 0.002 }

let () =
  let bodies = Array.init 5 body in
  for _ = 1 to int_of_string Sys.argv.(1) do
    advance bodies 0.01
  done;
  Array.iter (fun b -> Printf.printf "%.6f\n" (square b.x b.y b.z)) bodies
