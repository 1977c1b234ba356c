ropelab run wrecking-ball --set gravity=1.62m/s^2 --set 'tear_force=2*1.5kN' --set weights.0.mass=40kg --seconds 2
ropelab check wrecking-ball --set solver=Classic
ropelab run wrecking-ball --seconds 10 --set gravity=162 --json --trace moon.csv
ropelab export wrecking-ball --to ron --set stiffness=2e5 --name soft --out .
ropelab compare wrecking-ball soft.ron --seconds 10 --plot both.svg
ropelab sweep wrecking-ball --vary stiffness=1e5:1e8:4:log --vary gravity=500:1500:3 --out grid.csv --plot grid.svg --metric period
ropelab sweep wrecking-ball --vary solver=Implicit,Verlet --vary step_hz=30,60,144 --seconds 2
ropelab tune wrecking-ball --vary gravity=100:5000 --vary stiffness=1e4:1e8 --target period=4 --target 'max_stretch_percent<0.1' --out quick.ron
ropelab export wrecking-ball --to json --physics-only --metres --y-up --out assets
ropelab export swinging-chain --to ron --set air_friction=0.1 --name thick-air --out .
ropelab compare swinging-chain thick-air.ron --seconds 20 --plot both.svg
ropelab sweep swinging-chain --vary air_friction=0.01:1:9:log --seconds 20 --plot settle.svg --metric settle_time
ropelab tune swinging-chain --vary air_friction=0:1 --target 'settle_time<4' --out calm.ron
ropelab run swinging-chain --set ropes.0.material=Hemp --set ropes.0.diameter=16mm --set ropes.0.length=3m --seconds 2
ropelab tune wrecking-ball --vary tear_force=100:1e5 --target tears=0@weights.0.mass=100 --target 'tears>0@weights.0.mass=200' --seconds 3 --out ball.ron
