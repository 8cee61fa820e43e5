seq 1 8 > x.txt
