# Draws docs/speed.png from the table of other programs in docs/performance.md.
# Run it at the top of the checkout: gnuplot bench/speed.gp

rows = "< sed -n '/^## Other programs/,/^## Other shapes/p' docs/performance.md | grep '| [0-9]'"
set datafile separator "|"
variant = 2; ours = 3; loop = 4; theirs = 6  # The table's columns; the first field lies before its left edge.

set terminal pngcairo size 900,480 font "sans,12" noenhanced
set output "docs/speed.png"
set title "Million games a second on one core with AVX-512"
set key below reverse Left samplen 1 width -4 maxrows 1
set border 1
set logscale x
set xrange [0.3:12000]
set xtics nomirror format "%g"
unset mxtics
set yrange [6.6:-0.6]
set ytics scale 0
set grid xtics

plot rows using loop:0:(column(ours) - column(loop)):(0):ytic(variant) \
       with vectors nohead linewidth 3 linecolor "#cccccc" notitle, \
     rows using ours:0 with points pointtype 7 pointsize 2 linecolor "#0072b2" title "ttt-par", \
     rows using loop:0 with points pointtype 9 pointsize 2 linecolor "#009e73" title "A tuned loop", \
     rows using theirs:0 with points pointtype 5 pointsize 1.7 linecolor "#d55e00" \
       title "Another public program", \
     rows using ours:0:(trim(strcol(ours))) with labels left offset 1.5,0 notitle, \
     rows using loop:0:(trim(strcol(loop))) with labels center offset 0,1 notitle, \
     rows using theirs:0:(trim(strcol(theirs))) with labels right offset -1.5,0 notitle
