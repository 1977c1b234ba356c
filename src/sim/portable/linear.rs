//! The banded solve.

use super::rope::Rope;
use super::tuning::Index;

impl Rope {
    /// Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
    pub(crate) fn solve_band(&mut self) {
        let (bends, mut sum) = (self.tuning.bend_stiffness > 0.0, 0.0);
        for i in 0..self.count {
            // The diagonal block gives way to its inverse, which is 0 for a pinned node.
            let (a, b, d, fx, fy) = (self.dxx[i], self.dxy[i], self.dyy[i], self.rx[i], self.ry[i]);
            let inverse = if self.is_pinned[i] { 0.0 } else { 1.0 / (a * d - b * b).max(1e-16 * a * d) };
            let (ixx, ixy, iyy) = (d * inverse, -b * inverse, a * inverse);
            let (pxx, pxy, pyx, pyy) = (self.uxx[i], self.uxy[i], self.uyx[i], self.uyy[i]);
            let (gxx, gxy) = (ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy);
            let (gyx, gyy) = (ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy);
            let (zx, zy) = (ixx * fx + ixy * fy, ixy * fx + iyy * fy);
            let (j, k): (Index, Index) = (i + 1, i + 2);
            (self.dxx[i], self.dxy[i], self.dyy[i], sum) = (ixx, ixy, iyy, sum + (fx * zx + fy * zy));
            (self.dxx[j], self.dyy[j]) = (self.dxx[j] - (pxx * gxx + pyx * gyx), self.dyy[j] - (pxy * gxy + pyy * gyy));
            self.dxy[j] -= pxx * gxy + pyx * gyy;
            (self.rx[j], self.ry[j]) = (self.rx[j] - (pxx * zx + pyx * zy), self.ry[j] - (pxy * zx + pyy * zy));
            if bends {
                let (re, im) = (self.far_re[i], self.far_im[i]);
                let (hxx, hxy) = (ixx * re + ixy * im, ixy * re - ixx * im);
                let (hyx, hyy) = (ixy * re + iyy * im, iyy * re - ixy * im);
                (self.uxx[j], self.uxy[j]) =
                    (self.uxx[j] - (pxx * hxx + pyx * hyx), self.uxy[j] - (pxx * hxy + pyx * hyy));
                (self.uyx[j], self.uyy[j]) =
                    (self.uyx[j] - (pxy * hxx + pyy * hyx), self.uyy[j] - (pxy * hxy + pyy * hyy));
                (self.dxx[k], self.dyy[k]) = (self.dxx[k] - (re * hxx + im * hyx), self.dyy[k] - (re * hyy - im * hxy));
                self.dxy[k] -= re * hxy + im * hyy;
                (self.rx[k], self.ry[k]) = (self.rx[k] - (re * zx + im * zy), self.ry[k] - (re * zy - im * zx));
            }
        }
        let (mut dx, mut dy) = (0.0, 0.0);
        for i in (0..self.count).rev() {
            let mut fx = self.rx[i] - self.uxx[i] * dx - self.uxy[i] * dy;
            let mut fy = self.ry[i] - self.uyx[i] * dx - self.uyy[i] * dy;
            if bends {
                fx -= self.far_re[i] * self.rx[i + 2] - self.far_im[i] * self.ry[i + 2];
                fy -= self.far_im[i] * self.rx[i + 2] + self.far_re[i] * self.ry[i + 2];
            }
            (dx, dy) = (self.dxx[i] * fx + self.dxy[i] * fy, self.dxy[i] * fx + self.dyy[i] * fy);
            (self.rx[i], self.ry[i]) = (dx, dy);
            (self.next_x[i], self.next_y[i]) = (self.next_x[i] + dx, self.next_y[i] + dy);
        }
        (self.work, self.taken, self.solves) = (sum, 1.0, self.solves + 1);
    }
}
